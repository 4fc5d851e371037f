/**
 * A social network with the schema of LDBC's Social Network Benchmark, and the reads of its
 * Interactive workload and of LSQB. They follow the specifications, but are no audited benchmark.
 */
@NullMarked
package io.dorisgraph.benchmarks.snb;

import org.jspecify.annotations.NullMarked;
