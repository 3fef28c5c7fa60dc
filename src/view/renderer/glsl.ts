/** Returns a GLSL constant for each name, in capitals, whose value is the name's index in the list. */
export function constantsOf(names: readonly string[]): string {
  return names.map((name, index) => `const int ${name.toUpperCase()} = ${index};`).join('\n');
}
