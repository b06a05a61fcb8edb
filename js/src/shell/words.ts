/**
 * One board's language. Python sends the page's messages from the same catalogues as its own.
 * Those are made by reading the source, so a message must be written out in its call.
 */

import type { PageMessages } from "./connection/protocol";

type Values = Record<string, string | number>;

export class Words {
  constructor(private readonly given: PageMessages) {}

  get language(): string {
    return this.given.language;
  }

  readonly tr = (message: string, values: Values = {}): string =>
    filled(this.given.messages[message]?.[0] ?? message, values);

  /** For a short message that could mean two things. `context` says which. */
  readonly trAs = (context: string, message: string, values: Values = {}): string =>
    filled(this.given.messages[`${context}|${message}`]?.[0] ?? message, values);

  readonly trPlural = (one: string, many: string, values: Values & { count: number }): string => {
    const count = Math.abs(values.count);
    const form = this.given.forms[count < 200 ? count : 100 + (count % 100)] ?? 0;
    return filled(this.given.messages[one]?.[form] ?? (count === 1 ? one : many), values);
  };

  /** One after another, without the empty ones. Not every language puts a space between. */
  readonly sentences = (...parts: (string | null | undefined | false)[]): string =>
    parts
      .filter(Boolean)
      .join(this.trAs("two sentences", "{first} {second}", { first: "", second: "" }));

  readonly list = (items: (string | number)[]): string =>
    items.join(this.trAs("list", "{first}, {second}", { first: "", second: "" }));
}

function filled(template: string, values: Values): string {
  return template.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}
