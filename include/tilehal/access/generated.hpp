// Headers that tilehal 0.1 and 0.2 generated start by including this file. A compiler stops at a
// file that it cannot find, so they get this one error and no other.
#include "a header is from another version of tilehal: generate it again"
