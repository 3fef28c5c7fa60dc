// What `import … from 'lampblack'` gives. Each line is a promise to modders: add nothing lightly.
export { defineProperty, field, type Entity } from '../ecs/index.ts';
export * as arg from './args.ts';
export { defineEffect, definePropagator, type Words } from '../rules/language/vocabulary.ts';
export { positionOf } from '../space/placement.ts';
