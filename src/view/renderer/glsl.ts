/** GLSL constants for a list of names: each in capitals, and worth its place in the list. */
export function constantsOf(names: readonly string[]): string {
  return names.map((name, index) => `const int ${name.toUpperCase()} = ${index};`).join('\n');
}
