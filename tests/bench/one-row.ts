// Runs one benchmark, and prints its result as JSON. Each has its own process, so that none affects another's JIT
// state.
import * as ecs from './rows/ecs.ts';
import { fluids } from './rows/fluids.ts';
import * as house from './rows/house.ts';
import { paths } from './rows/paths.ts';
import * as space from './rows/space.ts';

console.log(JSON.stringify(await { ...ecs, ...space, ...house, paths, fluids }[process.argv[2]]()));
