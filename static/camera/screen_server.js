// Sends the taps of the camera's screen, one at a time, with the fields of the form that the cards are for.
// companion/web/camera/answer.py lists the taps. Only a picture's corners are sent, and never its pixels.
companion.camera.serverAt = (address, form) => {
  const entered = String(new URLSearchParams(new FormData(form)));
  let latest = Promise.resolve();

  // Gives the HTML of the answer. A failure is an Error like the reader's, with a `reason`, and a refusal's has `words`.
  async function send(tap, review, picture) {
    const body = new URLSearchParams({ entered, tap, review, picture: JSON.stringify(picture ?? null) });
    const answer = await companion.post(address, body);
    if (answer?.status === 200) return answer.text;
    throw Object.assign(new Error(`No answer to ${tap}`), { reason: "offline", words: answer?.text });
  }

  return (...request) => {
    const next = () => send(...request);
    latest = latest.then(next, next);
    return latest;
  };
};
