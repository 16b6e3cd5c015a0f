// Requests of which only the latest matters.

/**
 * Gives a function that runs `work` at once or, if that is under way, once more when it has ended. Its promise is kept
 * when nothing is left to do.
 * @param {() => Promise<unknown>} work It reads what is current when it starts.
 */
export function latestOnly(work) {
  /** @type {Promise<void> | null} */
  let running = null;
  let isDue = false;
  const run = async () => {
    try {
      while (isDue) {
        isDue = false;
        await work();
      }
    } finally {
      running = null;
    }
  };
  return () => {
    isDue = true;
    return (running ??= run());
  };
}
