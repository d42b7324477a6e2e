// What the browser remembers. Where it will not, the page remembers for as long as it is open.

/** @param {"localStorage" | "sessionStorage"} kind */
function memoryIn(kind) {
  const fallback = new Map();
  return {
    /**
     * @param {string} name
     * @returns {any} null if nothing is remembered
     */
    get(name) {
      if (fallback.has(name)) return fallback.get(name);
      try {
        return JSON.parse(window[kind].getItem(`playfield ${name}`) ?? "null");
      } catch {
        return null;
      }
    },
    /**
     * @param {string} name
     * @param {unknown} value null forgets
     */
    set(name, value) {
      fallback.delete(name);
      try {
        if (value === null) window[kind].removeItem(`playfield ${name}`);
        else window[kind].setItem(`playfield ${name}`, JSON.stringify(value));
      } catch {
        fallback.set(name, value);
      }
    },
  };
}

export const lasting = memoryIn("localStorage");
export const inThisTab = memoryIn("sessionStorage");
