/**
 * Looking after a database: making and upgrading its tables, and checking its server, layout and
 * data.
 */
@NullMarked
package io.dorisgraph.internal.admin;

import org.jspecify.annotations.NullMarked;
