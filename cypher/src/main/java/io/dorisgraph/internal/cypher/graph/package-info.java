/** What a query asks of the graph, and the answers of the graph index. */
@NullMarked
package io.dorisgraph.internal.cypher.graph;

import org.jspecify.annotations.NullMarked;
