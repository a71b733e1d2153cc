// Runs before a page's own scripts: its clock goes fast, so that charts and entrances finish without a wait.
(() => {
  const SPEED = 40;
  const start = Date.now();
  const [now, timeout, frame] = [performance.now.bind(performance), setTimeout, requestAnimationFrame];
  let stopped = false;
  Date.now = () => start + Math.round(now() * SPEED);
  performance.now = () => now() * SPEED;
  window.setTimeout = (call, delay = 0, ...rest) => timeout(() => stopped || call(...rest), delay / SPEED);
  window.setInterval = () => 0;
  window.requestAnimationFrame = (call) => frame((time) => stopped || call(time * SPEED));
  window.tracewindStopClock = async (frames) => {
    for (let count = 0; count < frames; count++) await new Promise(frame);
    // The screenshot resizes the window, and a chart would clear itself for a frame that never comes.
    addEventListener("resize", (event) => event.stopImmediatePropagation(), true);
    addEventListener("scroll", (event) => event.stopImmediatePropagation(), true);
    stopped = true;
  };
})();
