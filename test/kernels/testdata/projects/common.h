#define BASE 10
#ifndef COUNT
#define COUNT int
#endif
enum { FIRST = 3 };
typedef enum { SLOW, FAST } speed;
struct header { char tag; COUNT length; };
