/** Fire on the rope drops a weight on the dummy, whose padding halves the blow. */
export const TRAP = {
  flavors: { Hangs: { length: 1, knots: 2 } },
  types: {
    Padded: {
      is: 'Meta',
      props: { Label: { text: 'padded dummy' } },
      receptrons: [{ id: 'soften', stimulus: 'Bash', effects: [{ do: 'amplify', times: 0.5 }] }],
    },
    Dummy: {
      is: 'Object',
      props: {
        Health: { max: 100, points: 100 },
        Label: { text: 'dummy' },
        Model: { asset: 'crate' },
        Shape: { width: 0.6, height: 0.6, depth: 0.6 },
      },
      receptrons: [{ id: 'bruise', stimulus: 'Bash', effects: [{ do: 'damage' }] }],
    },
  },
  entities: {
    start: { is: 'PlayerStart', at: [0, 0, 2] },
    dummy: { is: 'Dummy', with: ['Padded'], at: [0, 0, -3] },
    rope: {
      is: 'Object',
      at: [0, 2.5, -3],
      receptrons: [
        {
          id: 'snap',
          stimulus: 'Fire',
          effects: [{ do: 'stimulate', target: 'dummy', stimulus: 'Bash', intensity: 140 }],
        },
      ],
    },
  },
};

export const LIGHT_THE_ROPE = { do: 'stimulate', target: 'rope', stimulus: 'Fire', intensity: 6 };
