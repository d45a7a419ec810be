/* The twin in C of examples/stm32/firmware.cpp: the same accesses and checks, by hand. */
#include "twin.h"

typedef struct {
  reg32 CR, unused0, CFGR, PLLCFGR, unused1[14], AHB1ENR, AHB2ENR, unused2[2], APB1ENR1, unused3,
      APB2ENR;
} rcc_block;
typedef struct {
  reg32 MODER, OTYPER, OSPEEDR, PUPDR, IDR, ODR, BSRR, LCKR;
  twin_word AFR[2];
} gpio_block;
typedef struct {
  reg32 CR1, CR2, SR, DR;
} spi_block;
typedef struct {
  reg32 CCR, CNDTR, CPAR, CMAR, unused;
} channel_block;
typedef struct {
  reg32 ISR, IFCR;
  channel_block CH[8];
} dma_block;
typedef struct {
  reg32 CR1, CR2, SMCR, DIER, SR, unused[5], PSC, ARR;
} timer_block;

#define RCC ((rcc_block*)0x40021000)
#define FLASH_ACR ((twin_word*)0x40022000)
#define GPIOA ((gpio_block*)0x48000000)
#define GPIOB ((gpio_block*)0x48000400)
#define SPI1 ((spi_block*)0x40013000)
#define DMA1 ((dma_block*)0x40020000)
#define DMAMUX_CCR ((twin_word*)0x40020800)
#define TIM2 ((timer_block*)0x40000000)
#define NVIC_ISER ((twin_word*)0xE000E100)

#define PATIENCE 100000u

uint32_t ticks = 0;

bool start_clock(void) {
  MODIFY(FLASH_ACR, WORD, 0xF, 4);
  WRITE(RCC, PLLCFGR, 2u | 3u << 4 | 72u << 8 | 1u << 24);
  MODIFY(RCC, CR, 0, 1u << 24);
  for (uint32_t left = PATIENCE; (READ(RCC, CR) & 1u << 25) == 0;)
    if (--left == 0)
      return false;
  MODIFY(RCC, CFGR, 0, 3);
  for (uint32_t left = PATIENCE; (READ(RCC, CFGR) & 0xC) != 0xC;)
    if (--left == 0)
      return false;
  return true;
}

void enable_peripherals(void) {
  MODIFY(RCC, AHB1ENR, 0, 5);
  MODIFY(RCC, AHB2ENR, 0, 3);
  MODIFY(RCC, APB1ENR1, 0, 1);
  MODIFY(RCC, APB2ENR, 0, 1u << 12);
}

void make_output(gpio_block* port, unsigned pin) {
  uint32_t saved;
  INTERRUPTS_OFF(saved);
  MODIFY(port, MODER, 3u << 2 * pin, 1u << 2 * pin);
  INTERRUPTS_RESTORE(saved);
}

void make_input(gpio_block* port, unsigned pin, bool pull_up) {
  MODIFY(port, PUPDR, 3u << 2 * pin, (uint32_t)pull_up << 2 * pin);
  MODIFY(port, MODER, 3u << 2 * pin, 0);
}

void make_alternate(gpio_block* port, unsigned pin, unsigned function) {
  MODIFY(&port->AFR[pin / 8], WORD, 0xFu << pin % 8 * 4, function << pin % 8 * 4);
  MODIFY(port, MODER, 3u << 2 * pin, 2u << 2 * pin);
}

void set_pin(gpio_block* port, unsigned pin, bool high) {
  if (high)
    WRITE(port, BSRR, 1u << pin);
  else
    WRITE(port, BSRR, 0x10000u << pin);
}

bool read_pin(gpio_block* port, unsigned pin) { return (READ(port, IDR) >> pin & 1) != 0; }

void start_spi(unsigned divider) {
  if (divider > 7)
    twin_fail();
  WRITE(SPI1, CR1, divider << 3 | 0x304);
  WRITE(SPI1, CR2, 0xF00);
  MODIFY(SPI1, CR1, 0, 0x40);
}

int32_t exchange(uint16_t frame) {
  for (uint32_t left = PATIENCE; (READ(SPI1, SR) & 2) == 0;)
    if (--left == 0)
      return -1;
  WRITE(SPI1, DR, frame);
  for (uint32_t left = PATIENCE; (READ(SPI1, SR) & 1) == 0;)
    if (--left == 0)
      return -1;
  return (uint16_t)READ(SPI1, DR);
}

void start_sending(unsigned channel, const uint16_t* frames, size_t count) {
  channel_block* const stream = &DMA1->CH[channel - 1];
  if (count > 0xFFFF)
    twin_fail();
  const uint32_t source = BUS_ADDRESS(frames, 2 * count);
  WRITE(stream, CNDTR, (uint32_t)count);
  WRITE(stream, CMAR, source);
  WRITE(stream, CPAR, 0x4001300C);
  WRITE(&DMAMUX_CCR[channel - 1], WORD, 11);
  BARRIER();
  WRITE(stream, CCR, 0x591);
  MODIFY(SPI1, CR2, 0, 2);
}

bool finish_sending(unsigned channel) {
  const uint32_t complete = 2u << 4 * (channel - 1);
  for (uint32_t left = PATIENCE; (READ(DMA1, ISR) & complete) == 0;)
    if (--left == 0)
      return false;
  BARRIER();
  WRITE(DMA1, IFCR, complete);
  MODIFY(&DMA1->CH[channel - 1], CCR, 1, 0);
  return true;
}

void enable_interrupt(unsigned number) { WRITE(&NVIC_ISER[number / 32], WORD, 1u << number % 32); }

void start_timer(timer_block* timer, uint16_t milliseconds) {
  WRITE(timer, PSC, 35999);
  WRITE(timer, ARR, (4u * milliseconds - 1) & 0xFFFF);
  WRITE(timer, DIER, 1);
  WRITE(timer, CR1, 1);
}

void timer_interrupt(void) {
  if ((READ(TIM2, SR) & 1) != 0) {
    WRITE(TIM2, SR, 2);
    ++ticks;
  }
}

bool start_board(void) {
  if (!start_clock())
    return false;
  enable_peripherals();
  make_output(GPIOA, 5);
  make_alternate(GPIOB, 3, 5);
  make_alternate(GPIOB, 5, 5);
  start_spi(3);
  start_timer(TIM2, 500);
  enable_interrupt(28);
  return true;
}
