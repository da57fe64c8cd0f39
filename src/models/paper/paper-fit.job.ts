export { fit as default } from "./models.ts";
