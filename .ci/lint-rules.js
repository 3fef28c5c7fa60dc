import { dirname, resolve } from 'node:path';

const message = 'Engines round powers differently, which breaks replays. Multiply instead.';

const noExponent = {
  create(context) {
    const check = (node) => node.operator.startsWith('**') && context.report({ node, message });
    return { BinaryExpression: check, AssignmentExpression: check };
  },
};

/** The folder of `src/game/` that a path lies in. Files directly in `src/game/` have none. */
const featureOf = (path) => /\/src\/game\/([^/]+)\//.exec(path.replaceAll('\\', '/'))?.[1];

/** A feature may import only from the features before it in the rule's list. */
const featureOrder = {
  meta: { schema: [{ type: 'array', items: { type: 'string' } }] },
  create(context) {
    const [order] = context.options;
    const feature = featureOf(context.filename);
    if (!feature) return {};
    const check = (node) => {
      const imported = node.source && featureOf(resolve(dirname(context.filename), node.source.value));
      if (imported && order.indexOf(imported) > order.indexOf(feature))
        context.report({ node, message: `${feature}/ comes before ${imported}/. Move what they share to core/.` });
    };
    if (order.includes(feature)) return { ImportDeclaration: check, ExportNamedDeclaration: check };
    return { Program: (node) => context.report({ node, message: `Add ${feature} to the order in .oxlintrc.json.` }) };
  },
};

export default { meta: { name: 'lampblack' }, rules: { 'no-exponent': noExponent, 'feature-order': featureOrder } };
