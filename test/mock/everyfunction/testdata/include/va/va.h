#include "../standins.h"
