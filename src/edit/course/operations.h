/* The operations of this folder, for the registry. */
#pragma once

#define DIO_COURSE_OPERATIONS(X) X(follow_path) X(chase_camera)
