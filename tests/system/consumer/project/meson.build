project('consumer', 'cpp', default_options: ['cpp_std=c++20', 'warning_level=3', 'werror=true'])

tilehal = dependency('tilehal', version: ['>=0.3', '<0.4'])
board = custom_target(
  input: ['register files/uart.regs', 'fixes.overlay'],
  output: ['board.stamp', 'board.hpp'],
  depfile: 'board.d',
  command: [find_program('tilehal', native: true), 'generate', '@INPUT0@', '--overlay', '@INPUT1@',
            '--name', 'board', '-o', '@OUTDIR@', '--stamp', '--depfile', '@DEPFILE@'])
test('uart', executable('uart_test', 'uart_test.cpp', board, dependencies: tilehal))
