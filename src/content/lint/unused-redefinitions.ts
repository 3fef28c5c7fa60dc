import { isStock } from '../level/catalogue.ts';
import type { LevelAnalysis, LintWarning } from './level-analysis.ts';

/**
 * Warns of unused trees with a stock name. A level's tree shadows a stock one only in the level's own files (F3), so
 * redefining one changes no guard.
 */
export function unusedRedefinitions({ mission: { catalogue } }: LevelAnalysis): LintWarning[] {
  const stockNames = catalogue.stockScope.keys('behaviours');
  const used = new Set(catalogue.references.filter(({ set }) => set === 'behaviours').map(({ key }) => key));
  return catalogue
    .definitions('behaviours')
    .filter((tree) => !isStock(tree) && stockNames.has(tree.name) && !used.has(tree.key))
    .map((at) => {
      const name = JSON.stringify(at.name);
      const message = `Nothing uses this ${name}: stock types and trees keep the stock behaviour of that name. Name it in a tree of your own, or give an entity, a type or a patch "props": { "Brain": { "tree": ${name} } }.`;
      return { at, message };
    });
}
