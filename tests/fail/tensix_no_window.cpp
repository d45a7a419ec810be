// expect: name the window
#include <tilehal/tensix/noc.hpp>

void reach(tilehal::direct& bus) {
  const tilehal::tensix::noc noc{bus, tilehal::tensix::wormhole_b0{}};
}
