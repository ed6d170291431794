// What the daemon last said of the open tab's whole job: its size, its frames and its camera.
import { notify, work } from "./store.js";

/** @import { Inspection } from "./service.js" */

/** @type {{tab: string, plan: Inspection} | undefined} */
let last;

export const currentPlan = () => (last?.tab === work.tab ? last.plan : undefined);

/** @param {Inspection} plan */
export function setPlan(plan) {
  last = { tab: work.tab, plan };
  notify();
}
