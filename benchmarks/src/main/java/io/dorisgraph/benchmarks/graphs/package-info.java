/** The generated graphs, as CSV files, and the work that is timed on them. */
@NullMarked
package io.dorisgraph.benchmarks.graphs;

import org.jspecify.annotations.NullMarked;
