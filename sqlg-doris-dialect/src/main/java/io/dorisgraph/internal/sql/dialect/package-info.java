/**
 * The Sqlg dialects, one for each engine. Each holds only what its engine spells in its own way.
 */
@NullMarked
package io.dorisgraph.internal.sql.dialect;

import org.jspecify.annotations.NullMarked;
