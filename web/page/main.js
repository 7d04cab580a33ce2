// An exported game.
import { showGame } from "./show.js";

showGame();
