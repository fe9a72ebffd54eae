// A large file takes a while to reach the server, before which the page of progress cannot begin.
companion.on("submit", "[data-sending]", (form) => companion.toast(form.dataset.sending));
