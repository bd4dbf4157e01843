// Options that say something of each row, such as its group or its time, in any form that a column can have.

import { anyList, type Validator } from "../core/options";
import { columnView } from "../data/views";

export const columnValidator: Validator = { ...anyList, test: (value) => columnView(value, "") !== null };
