#!/usr/bin/env node
import { VERSION } from "../installation.ts";

console.log(VERSION);
