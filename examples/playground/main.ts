import { startRace } from "./race/section";
import { startSketch } from "./sketch/section";
import { startTable } from "./table/section";

startSketch();
startTable();
startRace();
