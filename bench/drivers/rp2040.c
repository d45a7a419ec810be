/* The twin in C of examples/rp2040/firmware.cpp: the same accesses and checks, by hand. */
#include "twin.h"

typedef struct {
  reg32 RESET, WDSEL, RESET_DONE;
} resets_block;
typedef struct {
  reg32 STATUS, CTRL;
} pin_block;
typedef struct {
  reg32 CSR, DIV, CTR, CC, TOP;
} slice_block;
typedef struct {
  slice_block CH[8];
  reg32 EN;
} pwm_block;
typedef struct {
  reg32 unused0[4];
  twin_word ALARM[4];
  reg32 ARMED, TIMERAWH, TIMERAWL, unused1[2], INTR, INTE;
} timer_block;
typedef struct {
  reg32 unused[7], GPIO_OUT_XOR, GPIO_OE, GPIO_OE_SET;
} sio_block;

/* A block's address takes one of these. */
#define PLAIN 0
#define SET 0x2000
#define CLEAR 0x3000

#define RESETS(alias) ((resets_block*)(0x4000C000 + (alias)))
#define IO_BANK0 ((pin_block*)0x40014000)
#define PADS(alias) ((twin_word*)(0x4001C004 + (alias)))
#define PWM(alias) ((pwm_block*)(0x40050000 + (alias)))
#define TIMER(alias) ((timer_block*)(0x40054000 + (alias)))
#define SIO ((sio_block*)0xD0000000)

bool release_resets(void) {
  const uint32_t blocks = 1u << 5 | 1u << 8 | 1u << 14 | 1u << 21;
  WRITE(RESETS(CLEAR), RESET, blocks);
  for (uint32_t left = 1000; (READ(RESETS(PLAIN), RESET_DONE) & blocks) != blocks;)
    if (--left == 0)
      return false;
  return true;
}

void make_output(unsigned pin) {
  if (pin > 29)
    twin_fail();
  WRITE(&IO_BANK0[pin], CTRL, 5);
  WRITE(SIO, GPIO_OE_SET, (1u << pin) & 0x3FFFFFFF);
}

void pull_up(unsigned pin) {
  WRITE(&PADS(CLEAR)[pin], WORD, 4);
  WRITE(&PADS(SET)[pin], WORD, 8);
}

void toggle_pin(unsigned pin) { WRITE(SIO, GPIO_OUT_XOR, (1u << pin) & 0x3FFFFFFF); }

void start_pwm(unsigned pin, uint16_t period, uint16_t level) {
  const unsigned number = pin / 2 % 8;
  slice_block* const slice = &PWM(PLAIN)->CH[number];
  WRITE(slice, TOP, (period - 1u) & 0xFFFF);
  if (pin % 2 == 0)
    MODIFY(slice, CC, 0xFFFF, level);
  else
    MODIFY(slice, CC, 0xFFFF0000, (uint32_t)level << 16);
  WRITE(&IO_BANK0[pin], CTRL, 4);
  WRITE(PWM(SET), EN, 1u << number);
}

void stop_pwm(unsigned pin) { WRITE(PWM(CLEAR), EN, 1u << pin / 2 % 8); }

uint64_t now(void) {
  uint32_t high = READ(TIMER(PLAIN), TIMERAWH);
  for (;;) {
    const uint32_t low = READ(TIMER(PLAIN), TIMERAWL);
    const uint32_t again = READ(TIMER(PLAIN), TIMERAWH);
    if (again == high)
      return (uint64_t)high << 32 | low;
    high = again;
  }
}

void set_alarm(unsigned alarm, uint32_t delay) {
  WRITE(TIMER(SET), INTE, 1u << alarm);
  WRITE(&TIMER(PLAIN)->ALARM[alarm], WORD, (uint32_t)now() + delay);
}

uint32_t take_alarms(void) {
  const uint32_t fired = READ(TIMER(PLAIN), INTR);
  WRITE(TIMER(PLAIN), INTR, fired);
  return fired;
}
