/** Text with placeholders. What fills them is data, and is never read as a template or as code. */
export interface TextTemplate {
  fill(values: ReadonlyMap<string, unknown>): string;
}
