// Prints how long the register reference took to open, and to answer its slowest key.
{
  const laidOut = () => (document.body.offsetHeight, performance.now());
  const opened = laidOut(), input = document.getElementById("search");
  let slowest = 0;
  for (const query of ["field14999_3", "block77.reg7777", "selects how", "0x40095008"])
    for (let length = 1; length <= query.length; ++length) {
      const start = laidOut();
      input.value = query.slice(0, length);
      input.dispatchEvent(new Event("input"));
      slowest = Math.max(slowest, laidOut() - start);
    }
  document.getElementById("report").textContent = `${opened.toFixed(0)} ${slowest.toFixed(0)}`;
}
