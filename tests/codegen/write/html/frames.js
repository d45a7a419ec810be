// Opens each page in turn, and gathers their reports. They are in frames, since no window of Chromium is as narrow as a phone.
(async () => {
  const reports = [];
  const tested = [1280, 390].flatMap(width => ["steps", "vendor_steps", "array_steps"].map(name => [name, width]));
  for (const [name, width] of [...tested, ["calls", 1280]]) {
    const frame = Object.assign(document.createElement("iframe"), {src: `${folder}/${name}.html`, width, height: 700});
    document.body.prepend(frame);
    reports.push(await new Promise(done => (onmessage = ({data}) => done(data))));
    frame.remove();
  }
  document.getElementById("report").textContent = reports.join("\n");
})();
