import { IolGfmm } from "hyperboxes";
import { byId } from "./dom";
import { BACKEND_NAMES } from "./format";
import { startRace } from "./race/section";
import { startSketch } from "./sketch/section";
import { startTable } from "./table/section";

byId("backend").textContent = `Running on ${BACKEND_NAMES[new IolGfmm().backend]}`;
startSketch();
startTable();
startRace();
