// Prints the form of the type that opencl.hpp gives a query, as goForm does for Go.
#include <cstdio>
#include <CL/opencl.hpp>

using std::string;
using std::to_string;

template <class T> string form(T *) {
    if (!std::is_trivial_v<T>) return "word" + to_string(sizeof(void *)); // the wrapper of a handle
    return (std::is_class_v<T> ? "struct" : std::is_signed_v<T> ? "signed" : "word") + to_string(sizeof(T));
}
inline string form(string *) { return "string"; }
template <class T, size_t N> string form(std::array<T, N> *) { return "[" + to_string(N) + "]" + form((T *)0); }
template <class T> string form(std::vector<T> *) { return "[]" + form((T *)0); }

template <class Traits> void describe(const char *, ...) {}
template <class Traits, class T = typename Traits::param_type> void describe(const char *name, int) {
    printf("%s %s\n", name, form((T *)0).c_str());
}
