import { format, resolveConfig } from 'prettier';

export const code = (text) => `\`${text}\``;
export const literal = (value) => code(JSON.stringify(value));
export const sentences = (...parts) => parts.filter(Boolean).join(' ');

export function table(heads, rows) {
  const line = (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return rows.length === 0 ? '' : [heads, heads.map(() => '-'), ...rows].map(line).join('\n');
}

export async function tidy(text, page, proseWrap: 'always' | 'preserve' = 'preserve') {
  return format(text, { ...(await resolveConfig(page)), proseWrap, filepath: page });
}
