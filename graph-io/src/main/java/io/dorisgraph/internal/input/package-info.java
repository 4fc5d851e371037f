/**
 * Reading users' files: knowing each format by its content, and making vertices and edges of its
 * rows. Nothing here touches a database.
 */
@NullMarked
package io.dorisgraph.internal.input;

import org.jspecify.annotations.NullMarked;
