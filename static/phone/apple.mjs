// Keeps Pyodide from using wasm-gc on Apple's devices, where it has crashed Python at load (WebKit bug 293113).
//
// The pinned Pyodide does without it when the user agent names an iPhone or an iPad. But an iPad calls itself a Macintosh,
// and a worker cannot see the touch screen that would tell the two apart. So in this worker every Macintosh is an iPad.
// Pyodide looks as soon as it is imported, so this module must be imported before it.
if (navigator.userAgent.includes("Macintosh")) {
  Object.defineProperty(navigator, "userAgent", { value: `${navigator.userAgent} iPad` });
}
