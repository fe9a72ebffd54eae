// Hands the cards that the player has accepted to the form that the camera was opened from.

// Gives a function that fills the form and says whether it could. Another phone's round may have the form drawn again
// meanwhile, so it is looked for afresh, and filled only if the same hand or pile is still open.
companion.camera.fillerOf = (form) => {
  const screenOf = (each) => each.elements.screen?.value;
  const [action, screen] = [form.getAttribute("action"), screenOf(form)];
  const isOurs = (each) => each.getAttribute("action") === action && screenOf(each) === screen;
  return (fields) => {
    const found = [...document.forms].find((each) => each.querySelector("[data-camera]") && isOurs(each));
    if (found) htmx.trigger(found, "camera:used", { fields });
    return Boolean(found);
  };
};

// The referee's form has its own listener, in static/js/referee.js.
companion.on("camera:used", "form.round", (form, { detail: { fields } }) => {
  for (const field of [...form.elements].filter(({ name }) => name in fields)) {
    if (field.type === "checkbox") field.checked = fields[field.name].includes(field.value);
    else [field.value] = fields[field.name];
  }
  companion.round.changed(form);
});
