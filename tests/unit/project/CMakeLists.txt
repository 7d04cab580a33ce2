target_compile_definitions(test_project_migration PRIVATE FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")
