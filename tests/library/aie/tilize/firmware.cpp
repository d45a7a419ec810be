// Both engines with no hosted library: the test finds no heap, runtime or static constructor here.
#include <tilehal/aie/aie1.hpp>
#include <tilehal/aie/aieml.hpp>
#include <tilehal/aie/tilize.hpp>
#include <tilehal/tilehal.hpp>

namespace aie = tilehal::aie;

constinit tilehal::direct memory_bus;
constinit aie::tilize_engine on_aie1{memory_bus, aie::vc1902{}, {.column = 7, .row = 3}};
constinit aie::tilize_engine on_aie_ml{
    memory_bus, aie::ve2302{}, {.column = 2, .row = 1}, aie::platform_clocks};

#define TILEHAL_CKERNEL_ENGINE on_aie1
#include <tilehal/ckernel/ckernel.hpp>

extern "C" void tilize_on_both(const ckernel::tilize_job& job) {
  ckernel::tilize_init(0, job.block, 16);
  ckernel::tilize_block(0, job.block, 16);
  ckernel::tilize_uninit(0, 16);

  on_aie_ml.begin_tilize(job.formats, job.block);
  on_aie_ml.tilize(job);
  on_aie_ml.untilize({job.formats, job.block, job.destination, job.source, 128 * job.block});
  on_aie_ml.end_tilize(job.formats);
}
