// A shared library that is no simulator.
extern "C" int not_a_simulator() { return 0; }
