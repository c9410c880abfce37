// The one kind of error that the package throws.

/** A failure. Its message says what to do, and its code says which kind it is. */
export class CardpressError extends Error {
  /**
   * @param {string} code
   * @param {string} message
   * @param {ErrorOptions} [options]
   */
  constructor(code, message, options) {
    super(message, options);
    this.name = "CardpressError";
    /** Such as `download`, `changed` or `bad-query`. The manual lists them, and more may come. */
    this.code = code;
  }
}
