package io.dorisgraph.internal.cypher.value;

import org.jspecify.annotations.Nullable;

/** A query is wrong, or has failed on the values that it met. */
public final class CypherException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** The kinds of error, under openCypher's names. */
  public enum Category {
    SYNTAX("SyntaxError"),
    SEMANTIC("SemanticError"),
    TYPE("TypeError"),
    ARGUMENT("ArgumentError"),
    ARITHMETIC("ArithmeticError"),
    ENTITY_NOT_FOUND("EntityNotFound"),
    CONSTRAINT("ConstraintVerificationFailed"),
    PARAMETER_MISSING("ParameterMissing"),
    PROCEDURE("ProcedureError"),
    UNSUPPORTED("NotSupported");

    private final String title;

    Category(String title) {
      this.title = title;
    }

    public String title() {
      return title;
    }
  }

  private final Category category;
  private final String detail;
  private final transient @Nullable Position position;

  public CypherException(Category category, String detail) {
    this(category, detail, null);
  }

  private CypherException(Category category, String detail, @Nullable Position position) {
    super(category.title + (position == null ? "" : " at " + position) + ": " + detail);
    this.category = category;
    this.detail = detail;
    this.position = position;
  }

  public static CypherException syntax(Position at, String detail) {
    return new CypherException(Category.SYNTAX, detail, at);
  }

  public static CypherException unsupported(Position at, String what) {
    return new CypherException(Category.UNSUPPORTED, "DorisGraph does not have " + what, at);
  }

  public static CypherException argument(String detail) {
    return new CypherException(Category.ARGUMENT, detail);
  }

  /** Takes a clause such as "DELETE takes a node", and the value that it has got instead. */
  public static CypherException type(String expected, @Nullable Object value) {
    return new CypherException(
        Category.TYPE, expected + ", not " + ValueType.of(value).withArticle());
  }

  public Category category() {
    return category;
  }

  /** The same error, with this place unless it has one. */
  public CypherException at(Position place) {
    return position == null ? new CypherException(category, detail, place) : this;
  }
}
