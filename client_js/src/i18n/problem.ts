/** An error for a player to read. Keep it in state, and its `message` follows the language. */
export class Problem extends Error {
  constructor(private readonly words: string | (() => string)) {
    super();
  }

  override get message(): string {
    return typeof this.words === 'string' ? this.words : this.words();
  }
}
