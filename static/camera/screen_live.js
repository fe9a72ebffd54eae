// Runs the rear camera in a <video>.
companion.camera.liveIn = (video) => {
  const WANTED = { video: { facingMode: "environment", width: { ideal: 1920 }, height: { ideal: 1080 } } };
  let stream = null;
  let latest = null;

  function stop() {
    for (const track of stream?.getTracks() ?? []) track.stop();
    stream = latest = video.srcObject = null;
  }

  // Resolves once the video plays, and rejects if there is no camera or it is refused. `onEnded` is called if the
  // camera is lost later, as to another app.
  async function start(onEnded) {
    stop();
    const asked = navigator.mediaDevices.getUserMedia(WANTED);
    latest = asked;
    const given = await asked;
    if (latest !== asked) {
      // The screen was left while the browser was asking for permission.
      for (const track of given.getTracks()) track.stop();
      return;
    }
    stream = video.srcObject = given;
    given.getVideoTracks()[0].onended = onEnded;
    await video.play();
  }

  // Gives the present frame as a file, which unlike a bitmap can be read a second time if the first try fails.
  function still() {
    const canvas = Object.assign(document.createElement("canvas"), {
      width: video.videoWidth,
      height: video.videoHeight,
    });
    canvas.getContext("2d").drawImage(video, 0, 0);
    return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.95));
  }

  return { start, stop, still, frame: () => createImageBitmap(video) };
};
