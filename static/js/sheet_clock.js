// Counts down the clock of a tournament's round. It starts from the seconds that the server said were left, so a phone
// whose own time is wrong still agrees with the hall.
companion.each("[data-left]", (clock) => {
  const ends = Date.now() + clock.dataset.left * 1000;
  const tick = () => {
    const left = Math.ceil((ends - Date.now()) / 1000);
    clock.classList.toggle("called", left <= 0);
    clock.textContent = left > 0 ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : clock.dataset.called;
    if (left > 0 && clock.isConnected) setTimeout(tick, 500);
  };
  tick();
});
