#pragma once

#include "board.hpp"

#include <cstdint>
#include <span>

// Drivers for an STM32G474's clock, pins, SPI, DMA and a timer, and the firmware that uses them.
namespace stm32_firmware {

/// Any GPIO port. On the chip it is one pointer.
using port = tilehal::handle<decltype(bus), decltype(stm32::gpio)>;
/// Any timer, with what they all share.
using any_timer = tilehal::handle<decltype(bus), decltype(stm32::tim)>;
using pin_number = tilehal::bounded<0, 15>;
using dma_channel = tilehal::bounded<1, 8>;

/// Runs the core from the PLL, at 144 MHz. Gives false if that does not start.
bool start_clock();

/// Clocks the ports, the SPI, the DMA controller and the timer.
void enable_peripherals();

void make_output(port on, pin_number pin);
void make_input(port on, pin_number pin, bool pull_up);
void make_alternate(port on, pin_number pin, tilehal::bounded<0, 15> function);
void set_pin(port on, pin_number pin, bool high);
bool read_pin(port on, pin_number pin);

/// Makes SPI1 a master with 16-bit frames. A `divider` above 7 is a failure.
void start_spi(unsigned divider);

/// Sends a frame, and gives the one received meanwhile, or -1 if the SPI does not answer.
std::int32_t exchange(std::uint16_t frame);

/// Starts sending `frames` to the SPI. They must live until `finish_sending` has succeeded.
void start_sending(dma_channel channel, std::span<const std::uint16_t> frames);

/// Waits for the channel to finish, and frees it. Gives false if it does not.
bool finish_sending(dma_channel channel);

void enable_interrupt(tilehal::bounded<0, 101> number);

/// Interrupts once every `milliseconds`.
void start_timer(any_timer counter, std::uint16_t milliseconds);

/// TIM2's handler. It counts `ticks`.
void timer_interrupt();
extern std::uint32_t ticks;

/// Brings the board up: an LED on PA5, SPI1 on PB3 and PB5, and the timer.
bool start_board();

}
