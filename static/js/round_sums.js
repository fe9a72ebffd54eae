// Reads points that were typed as a sum, such as 200+100−35, to show them at once and with no connection. What is saved
// is the server's own reading: see `terms_of` in companion/web/shared/games/entered.py.
companion.sums = (() => {
  const SIGN = /\s*([-−–—+])\s*/;
  const NUMBER = /^(\d{1,9}|[1-9][.,]\d{3})$/;

  // Gives each term with its sign. A term that cannot be read is NaN.
  function terms(text) {
    const [first, ...parts] = text.trim().split(SIGN);
    const signed = first || !parts.length ? ["+", first, ...parts] : parts;
    const numbers = signed.filter((_, place) => place % 2);
    return numbers.map((digits, place) => {
      const size = NUMBER.test(digits) ? Number(digits.replace(/[.,]/, "")) : Number.NaN;
      return signed[2 * place] === "+" ? size : -size;
    });
  }

  // Gives what the text adds up to, or NaN if it is not a finished sum.
  const total = (text) => terms(text).reduce((sum, term) => sum + term, 0);

  // Writes a number with a true minus sign.
  const signed = (number) => String(number).replace("-", "−");

  return { terms, total, signed };
})();
