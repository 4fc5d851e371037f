/**
 * Benchmarks of DorisGraph beside its peers. {@link io.dorisgraph.benchmarks.Main} gives each
 * contender a JVM of its own, checks that their answers agree, and prints the ratios.
 */
@NullMarked
package io.dorisgraph.benchmarks;

import org.jspecify.annotations.NullMarked;
