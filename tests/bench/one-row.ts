// Runs the row that is named, and prints its result as JSON. Each has a process of its own, so none warms or spoils another.
import * as ecs from './rows/ecs.ts';
import * as house from './rows/house.ts';
import * as space from './rows/space.ts';

console.log(JSON.stringify(await { ...ecs, ...space, ...house }[process.argv[2]]()));
