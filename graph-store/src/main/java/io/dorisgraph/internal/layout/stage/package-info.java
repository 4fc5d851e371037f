/** Stages: rows that wait in the staged tables for a commit, and the statements that check them. */
@NullMarked
package io.dorisgraph.internal.layout.stage;

import org.jspecify.annotations.NullMarked;
