/** As much of stderr as progress needs. */
export interface Terminal {
  readonly isTTY?: boolean;
  readonly columns?: number;
  write(text: string): unknown;
}

const CLEAR_LINE = "\r\x1b[K";

/** Lets `work` keep one line of progress on a terminal. The line is gone when the work ends, however it ends. */
export async function withProgress<T>(
  work: (show: (line: string) => void) => T | Promise<T>,
  terminal: Terminal = process.stderr,
): Promise<T> {
  let isShown = false;
  try {
    return await work((line) => {
      if (!terminal.isTTY || process.env.TERM === "dumb") return;
      // A line that wrapped could not be cleared.
      terminal.write(CLEAR_LINE + line.slice(0, (terminal.columns || 80) - 1));
      isShown = true;
    });
  } finally {
    if (isShown) terminal.write(CLEAR_LINE);
  }
}
