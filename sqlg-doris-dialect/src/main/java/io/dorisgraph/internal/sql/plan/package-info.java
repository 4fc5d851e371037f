/**
 * The relational plan: immutable records for relations and expressions, with no SQL text and no
 * Gremlin in them.
 */
@NullMarked
package io.dorisgraph.internal.sql.plan;

import org.jspecify.annotations.NullMarked;
