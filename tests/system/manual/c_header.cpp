// The macros of a C header that `convert` writes.
#include "kept_regs.h"

static_assert(KEPT_GPIOB_BASE == 0x2000 && KEPT_GPIOA_CLEAR_ALIAS == 0x200);
static_assert(KEPT_CORE_CTRL_OFFSET == 0 && KEPT_CORE_CTRL_WIDTH == 32);
static_assert(KEPT_CORE_CTRL_LEVEL_SHIFT == 4 && KEPT_CORE_CTRL_LEVEL_MASK == 0xF0);
static_assert(KEPT_CORE_CTRL_LEVEL_RESET == 1 && KEPT_CORE_CTRL_KEY_ALWAYS == 0x5FA);
static_assert(KEPT_CORE_CTRL_SPARE_ONES == 0x05FA'0000);
static_assert(KEPT_CORE_CTRL_SPARE_ZEROS == 0xFA05'0001);
static_assert(KEPT_CORE_ODD_UNSPARABLE == 1 && KEPT_GPIOA_OUT_RESET == 0xA);
static_assert(KEPT_CORE_ISER_OFFSET(1) == 0x24 && KEPT_CORE_ISER_COUNT == 2);
static_assert(KEPT_GPIOA_OUT_PIN_MASK(3) == 8 && KEPT_SENSOR_RESULT_BIG_ENDIAN == 1);
