// Reports a line of C++ for each call that the page prints for some values. calls.ipp runs them.
steps(async () => {
  const registers = ["UART0/CTRL", "UART0/STATUS", ...["MODE", "STATUS", "SEED", "LIMITS", "OUTSET", "VIEWS"].map(name => `GPIO/${name}`)];
  const lines = [];
  for (const name of registers) {
    await open(`#/${name}`);
    for (const value of ["0", "2", "a10013", "9e3771b9", "ffffffff"]) {
      type(one("#value"), value);
      const stored = one("#call-warning code")?.textContent ?? `0x${value}`;
      if (call()) lines.push(`check(chip::${name.split("/")[0].toLowerCase()}, ${stored}, [](auto handle) { ${call()} });`);
    }
  }
  await open("#/GPIO/PINS?value=0x4000000000000000000000000");
  lines.push(`check(chip::gpio, 4, [](auto handle) { ${call()} });`);
  return lines.join("\n");
});
