/** Part of format 3: what users have decided about editions. */
export const editionDecisions = "";
