from django.urls import path

from . import views

urlpatterns = [
    path("campaigns/<slug:slug>/donate", views.donate),
    path("campaigns/<slug:slug>/donations", views.donations),
    path("donations/<int:pk>/refund", views.refund),
]
