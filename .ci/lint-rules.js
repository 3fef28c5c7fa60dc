const message = 'Engines round powers differently, which breaks replays. Multiply instead.';

const noExponent = {
  create(context) {
    const check = (node) => node.operator.startsWith('**') && context.report({ node, message });
    return { BinaryExpression: check, AssignmentExpression: check };
  },
};

export default { meta: { name: 'lampblack' }, rules: { 'no-exponent': noExponent } };
